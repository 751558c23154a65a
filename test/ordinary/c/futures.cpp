#include <cassert>
#include <future>
#include <iostream>
#include <random>

int main()
{
    std::cout.imbue(std::locale(""));
    auto roll = std::async(std::launch::async, [] { return std::random_device()() % 6; });
    assert(std::thread::hardware_concurrency() > 0 && roll.get() < 6);
    std::cout << "ok\n";
}
