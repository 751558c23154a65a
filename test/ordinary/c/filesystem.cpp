#include <cassert>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <unistd.h>

namespace fs = std::filesystem;

int main()
{
    fs::path folder = fs::temp_directory_path() / ("tree-" + std::to_string(getpid()));
    fs::create_directories(folder / "deep");
    std::ofstream(folder / "deep/file") << "text";
    fs::create_directory_symlink("deep", folder / "link");
    fs::copy(folder, "copy", fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    assert(fs::file_size("copy/link/file") == 4 && fs::remove_all(folder) == 4);
    std::cout << "ok\n";
}
