STEPS    = larger
PACKAGES = default-jdk-headless junit4

larger.title       = The larger of two numbers
larger.points      = 10
larger.starts_from = Larger.java
larger.evaluate    = grade-junit checks/LargerTest.java

include $(shell grade-config --mk)
