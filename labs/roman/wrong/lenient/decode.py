VALUES = dict(zip("MDCLXVI", (1000, 500, 100, 50, 10, 5, 1)))
try:
    values = [VALUES[letter] for letter in input()]
    print(sum(-a if a < b else a for a, b in zip(values, values[1:] + [0])))
except KeyError:
    print("Invalid!")
