# Homebrew's formula. `make formula` fills in the next three values.
class Makegrade < Formula
  url "@URL@"
  version "@VERSION@"
  sha256 "@SHA256@"
  desc "Grading as part of the build"

  depends_on "pkgconf" => :build
  depends_on "jq"
  depends_on "libarchive"
  depends_on "libcsv"
  depends_on "libsodium"
  depends_on "libxml2"
  depends_on "libyaml"
  depends_on "libzip"
  depends_on :macos
  depends_on "pcre2"
  depends_on "utf8proc"

  def install
    system "make", "install", "PREFIX=#{prefix}"
  end

  test do
    system bin/"grade-new", "c", "lab"
    cp "lab/solution/larger.c", "lab"
    assert_match "TOTAL 10/10", shell_output("make -C lab")
  end
end
