STEPS    = pysim pyeval svsim
PACKAGES = python3-numpy python3-matplotlib iverilog

pysim.title        = Python LFSR model
pysim.description  = Run your Python LFSR and check the numbers it produces
pysim.points       = 10
pysim.starts_from  = prng_model.py
pysim.uses         = checks/stream.py
pysim.outputs      = vectors/prng_py.csv
pysim.evaluate     = $(PYTHON) checks/pysim.py

pyeval.title       = Evaluating the generator
pyeval.description = Check your measurements, and how random your generator looks
pyeval.points      = 10
pyeval.starts_from = prng_eval.py
pyeval.consumes    = vectors/prng_py.csv
pyeval.uses        = checks/stream.py
pyeval.outputs     = results/prng_hist.png
pyeval.evaluate    = $(PYTHON) checks/pyeval.py

svsim.title        = SystemVerilog LFSR
svsim.description  = Simulate your hardware and compare it with your Python model
svsim.points       = 10
svsim.starts_from  = prng_next.sv tb_prng.sv
svsim.consumes     = vectors/prng_py.csv
svsim.uses         = checks/compare.awk checks/tb_check.sv checks/counter.sv
svsim.evaluate     = sh checks/svsim.sh

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
