wordfreq:
    cc -Iinclude -o wordfreq src/*.c
