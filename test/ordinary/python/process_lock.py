import multiprocessing

if __name__ == "__main__":
    lock = multiprocessing.Lock()
    lock.acquire()
    multiprocessing.Process(target=lock.release).start()
    assert lock.acquire()
    print("ok")
