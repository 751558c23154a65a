import multiprocessing

if __name__ == "__main__":
    with multiprocessing.Manager() as manager:
        shared = manager.list([1])
        child = multiprocessing.Process(target=shared.append, args=(2,))
        child.start()
        child.join()
        assert list(shared) == [1, 2]
    print("ok")
