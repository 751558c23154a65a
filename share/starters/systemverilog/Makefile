STEPS    = larger
PACKAGES = iverilog

simulate = grade-sim --top tb --testbench checks/tb.sv larger.sv

larger.title       = The larger of two numbers
larger.points      = 10
larger.starts_from = larger.sv
larger.evaluate    = grade-assert that 5 'The first is larger' -- $(simulate) +a=7 +b=3 +y=7; \
                     grade-assert that 5 'The second is larger' -- $(simulate) +a=2 +b=200 +y=200

include $(shell grade-config --mk)
