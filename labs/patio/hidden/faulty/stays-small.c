#include <stdio.h>

int main(void)
{
    int tiles = 0;
    while (tiles < 1) {
        printf("Tiles: ");
        if (scanf("%d", &tiles) != 1)
            return 1;
    }
    int side = 1;
    while (side < 100 && (side + 1) * (side + 1) <= tiles)
        side++;
    printf("The patio is %d by %d.\n", side, side);
    if (tiles > side * side)
        printf("Left over: %d\n", tiles - side * side);
    return 0;
}
