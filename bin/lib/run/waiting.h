/* Is the run waiting for input from a terminal? Implemented for each system. */
#pragma once

enum waiting {
    NOT_WAITING,
    PERHAPS_WAITING, /* it also waits for a timer, or the system does not say what it waits for */
    WAITING,         /* every task is asleep, and one until the terminal has input */
};

/* DEVICE is the command's end of the terminal, or of a pipe that stands for one. */
enum waiting waiting_for(int device);
