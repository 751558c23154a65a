#include <math.h>
#include <stdio.h>

#define ROOT sqrt

int main(void)
{
    int tiles = 0;
    while (tiles < 1) {
        printf("Tiles: ");
        if (scanf("%d", &tiles) != 1)
            return 1;
    }
    int side = (int)ROOT(tiles);
    printf("The patio is %d by %d.\n", side, side);
    if (tiles > side * side)
        printf("Left over: %d\n", tiles - side * side);
    return 0;
}
