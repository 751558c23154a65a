STEPS    = rainfall
PACKAGES = python3-ipykernel python3-matplotlib

rainfall.points      = 8
rainfall.starts_from = rainfall.ipynb
rainfall.evaluate    = grade-notebook rainfall.ipynb

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
