import matplotlib.pyplot as plt
import numpy

plt.plot(numpy.linalg.solve(numpy.eye(3), numpy.arange(3)))
plt.savefig("plot.png")
assert plt.imread("plot.png").ndim == 3
print("ok")
