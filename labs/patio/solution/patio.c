#include <stdio.h>

int main(void)
{
    // BEGIN SOLUTION
    int tiles = 0;
    while (tiles < 1) {
        printf("Tiles: ");
        if (scanf("%d", &tiles) != 1)
            return 1;
    }
    int side = 1;
    while ((side + 1) * (side + 1) <= tiles)
        side++;
    printf("The patio is %d by %d.\n", side, side);
    if (tiles > side * side)
        printf("Left over: %d\n", tiles - side * side);
    // STUB: // Ask for the number of tiles, and say what patio they make.
    // END SOLUTION
    return 0;
}
