STEPS    = chat
PACKAGES = gcc libc6-dev python3

# One step, since on a student's own machine two would want the same port under make -j. It needs no
# `network = yes`: the checker and the server meet on the loopback.
chat.title       = The chat server
chat.description = Start your server and talk to it as several clients
chat.points      = 20
chat.starts_from = server.c room.c
chat.consumes    = support/chat.h support/listen.c
chat.evaluate    = $(PYTHON) checks/chat.py

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
