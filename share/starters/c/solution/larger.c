#include <stdio.h>

int main(void)
{
    int a, b;
    if (scanf("%d %d", &a, &b) != 2)
        return 1;
    // BEGIN SOLUTION
    printf("%d\n", a > b ? a : b);
    // STUB: // TODO: print the larger.
    // END SOLUTION
    return 0;
}
