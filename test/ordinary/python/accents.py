import locale
import os

locale.setlocale(locale.LC_ALL, "")
with open("café.txt", "w") as file:
    file.write("é")
assert os.path.getsize("café.txt".encode()) == 2
assert sorted("aB", key=locale.strxfrm) == ["B", "a"]
print("ok")
