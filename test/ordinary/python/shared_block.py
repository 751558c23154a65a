from multiprocessing.shared_memory import SharedMemory

block = SharedMemory(create=True, size=16)
block.buf[0] = 42
again = SharedMemory(block.name)
assert again.buf[0] == 42
block.unlink()
print("ok")
