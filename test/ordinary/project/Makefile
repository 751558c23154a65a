hello: hello.o greeting.o
