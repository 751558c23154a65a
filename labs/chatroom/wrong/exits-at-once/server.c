/* Never listens, so any answer on its port is from some other server. */
int main(void)
{
    return 0;
}
