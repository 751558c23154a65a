while True:
    print(input("Number: "))
