STEPS    = larger
PACKAGES = iverilog

larger.title       = The larger of two numbers
larger.points      = 10
larger.starts_from = larger.sv
larger.uses        = checks/tb.sv
larger.evaluate    = sh checks/larger.sh

include $(shell grade-config --mk)
