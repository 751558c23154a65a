import sys

for number in map(int, sys.stdin):
    for letter, value in zip("MDCLXVI", (1000, 500, 100, 50, 10, 5, 1)):
        print(letter * (number // value), end="")
        number %= value
    print()
