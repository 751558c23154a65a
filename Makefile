# Builds, tests and installs makegrade itself. A lab includes mk/lab.mk instead.

PREFIX = /usr/local
CFLAGS = -O2 -g
MAKEFLAGS += -r
.SUFFIXES:
.DELETE_ON_ERROR:

ifeq ($(shell uname),Linux)
system := linux
pkg_config := pkg-config
system_includes :=
system_links := -Wl,--as-needed
else
system := macos
# Apple Silicon's compiler does not look in Homebrew's prefix, and none looks in a keg-only formula.
brew := $(or $(HOMEBREW_PREFIX),$(shell PATH="$$PATH:/opt/homebrew/bin:/usr/local/bin" \
  sh -c 'brew --prefix' 2>/dev/null),/opt/homebrew)
pkg_config := PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:$(brew)/opt/libarchive/lib/pkgconfig:$(brew)/opt/libxml2/lib/pkgconfig" \
  $(brew)/bin/pkg-config
system_includes := -isystem $(brew)/include
system_links := -Wl,-dead_strip_dylibs -L$(brew)/lib
endif

packages := libxml-2.0 libzip libarchive libsodium libpcre2-8 yaml-0.1
includes := -Ibin/lib -Ibuild $(patsubst -I%,-isystem %,$(shell $(pkg_config) --cflags $(packages) 2>/dev/null)) \
  $(system_includes)
# A callback keeps the parameters of its kind, and a designated initializer leaves the rest zero.
warnings := -Wall -Wextra -Wshadow -Wformat=2 -Wno-unused-parameter -Wno-missing-field-initializers \
  -Wno-format-nonliteral
compile_flags := -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE $(warnings) $(includes) $(CPPFLAGS)
libraries = $(system_links) -ljq -lcsv -lutf8proc $(shell $(pkg_config) --libs $(packages)) -lm

modules := $(wildcard bin/lib/*/*.c bin/lib/*/*/*.c)
modules := $(filter-out bin/lib/run/linux/% bin/lib/run/macos/%,$(modules)) \
  $(filter-out %/make-filters.c %/jvm-agent.c,$(wildcard bin/lib/run/$(system)/*.c))
public := $(patsubst bin/%.c,build/bin/%,$(filter-out bin/lab%,$(wildcard bin/*.c)))
private := $(patsubst bin/%.c,build/libexec/makegrade/%,$(wildcard bin/lab*.c))
agent := $(if $(filter linux,$(system)),build/libexec/makegrade/jvm-agent.so)
source_folders := $(sort $(dir $(wildcard bin/*.c) $(modules)))

.PHONY: all setup demo test test-containers test-fresh test-portable lint bench install uninstall dist deb \
  formula clean
all: build/built.mk

# What a handout carries. The notices come from dpkg, and the server, which makes no handout, has no
# share/carry/. A sanitizer's programs need this machine's libraries.
carried_folders := mk $(addprefix share/,calls env java policy python report similar)
carried := $(if $(findstring -fsanitize,$(CFLAGS)),,$(and $(filter Linux,$(shell uname)),$(wildcard \
  /var/lib/dpkg/status),$(wildcard share/carry),build/lib/makegrade/start.sh))
carried_files := $(if $(carried),$(shell find share/carry $(carried_folders) -type f ! -name '*.pyc' ! -name '* *'))
$(carried): $(public) $(private) $(agent) $(carried_files)
	CC='$(CC)' SHARED='$(carried_folders)' sh share/carry/pack.sh $(@D) $(public) $(private)

# A checker may be unable to write its cache, and compiling would then cost every step 25 ms.
precompile = test ! -x /usr/bin/python3 || /usr/bin/python3 -m compileall -qf $1

# Its presence tells lab.mk that a checkout is built, and what to watch for an update.
build/built.mk: $(public) $(private) $(agent) $(carried) \
  $(source_folders) $(wildcard share/python/*/*.py share/python/*/*/*.py)
	@$(call precompile,share/python)
	@echo 'mg_source_folders := $(source_folders)' >$@
	@echo 'mg_carried_files := $(carried_files)' >>$@

build/obj/%.o: bin/%.c Makefile
	@mkdir -p $(@D)
	$(CC) $(compile_flags) $(CFLAGS) -MMD -MP -c -o $@ $<

build/obj/lib/run/linux/confine.o: build/filters.h
build/filters.h: bin/lib/run/linux/make-filters.c bin/lib/run/linux/filter-kinds.h
	@mkdir -p $(@D)
	$(CC) $(compile_flags) $(CFLAGS) $(LDFLAGS) -o build/make-filters $< -lseccomp
	build/make-filters >$@

# It runs in the JVM, with that one's C library and without our sanitizers.
$(agent): bin/lib/run/linux/jvm-agent.c bin/lib/run/linux/filter-kinds.h
	@mkdir -p $(@D)
	$(CC) $(compile_flags) -O2 -shared -fPIC -nostdlib -o $@ $<

# From an archive, each program takes only the modules, and so the libraries, that it uses.
build/modules.a: $(modules:bin/%.c=build/obj/%.o)
	@rm -f $@
	$(AR) qcs $@ $^

define link
@mkdir -p $(@D)
$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(libraries)
endef
$(public): build/bin/%: build/obj/%.o build/modules.a
	$(link)
$(private): build/libexec/makegrade/%: build/obj/%.o build/modules.a
	$(link)

-include $(wildcard build/obj/*.d build/obj/*/*.d build/obj/*/*/*.d build/obj/*/*/*/*.d)

# Only what the other goals need: installing takes no more than building, and the demo little more.
needs := $(if $(filter test bench,$(MAKECMDGOALS)),demo test,$(if $(filter demo,$(MAKECMDGOALS)),demo,$(if \
  $(filter install deb,$(MAKECMDGOALS)),,demo test)))
setup:
ifeq ($(system),macos)
	@test -x $(brew)/bin/brew || { echo 'Install Homebrew first: https://brew.sh' >&2; exit 2; }
	$(brew)/bin/brew install $(shell awk -F '"' '/depends_on "/ { print $$2 }' share/setup/makegrade.rb)
else
	@cat $(patsubst %,share/setup/%.txt,build $(needs)) | xargs sh share/setup/install-packages.sh
	$(if $(filter test,$(needs)),@$(MAKE) -s --no-print-directory build/pypi)
endif

# What the tests need and Debian lacks, kept apart from the system's Python.
build/pypi: share/setup/test-pypi.txt
	@rm -rf $@ $@.new
	PIP_ROOT_USER_ACTION=ignore /usr/bin/python3 -m pip install -q --no-warn-conflicts --target $@.new -r $<
	@mv $@.new $@

# In a make of its own, which sees the libraries that `make setup` has just installed.
build_all = @$(MAKE) -s --no-print-directory -j$$(getconf _NPROCESSORS_ONLN) all
demo test test-containers lint bench install deb: | $(filter setup,$(MAKECMDGOALS))

demo:
	$(build_all)
	@sh share/demo.sh

test:
	$(build_all)
	@sh test/run.sh $(TESTS)

test-containers:
	@sh share/setup/install-packages.sh mmdebstrap bats parallel jq unzip procps runsc
	$(build_all)
	@sh test/containers.sh $(TESTS)

test-fresh:
	@sh share/setup/install-packages.sh mmdebstrap git
	@sh test/fresh.sh

test-portable:
	$(build_all)
	@sh test/portable.sh $(TRIALS)

lint:
	@xargs sh share/setup/install-packages.sh <share/setup/lint.txt
	$(build_all)
	@sh test/lint-make.sh mk/*.mk labs/*/*akefile share/starters/*/Makefile
	@sh test/lint.sh $(compile_flags) -idirafter test/macos

bench:
	$(build_all)
	@sh test/bench/run.sh $(BENCHES)

# Not what someone has built or tried inside a lab.
lab_files = $(wildcard $(addprefix labs/*/,README.md Makefile GNUmakefile .gitignore \
  partial checks hidden solution wrong support))
# The sources are installed too: `make autograder` packs them for the server to build.
installed_files = Makefile README.md bin mk gradescope share $(lab_files)
manuals = $(public:build/bin/%=man1/%.1) man5/makegrade-formats.5 man7/lab.mk.7

home = $(DESTDIR)$(PREFIX)/share/makegrade
install:
	$(build_all)
	rm -rf '$(home)' $(foreach d,lib libexec,'$(DESTDIR)$(PREFIX)/$d/makegrade')
	install -d '$(home)' $(foreach d,bin libexec/makegrade,'$(DESTDIR)$(PREFIX)/$d')
	install -m 755 $(public) '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 $(private) $(agent) '$(DESTDIR)$(PREFIX)/libexec/makegrade'
	$(if $(carried),install -D -m 644 -t '$(DESTDIR)$(PREFIX)/lib/makegrade' $(dir $(carried))* $(dir $(carried)).git*)
	sh share/man/make-pages.sh '$(DESTDIR)$(PREFIX)/share/man' $(public)
	@tar -cf - --exclude __pycache__ $(installed_files) | tar -xf - --no-same-owner -C '$(home)'
	@$(call precompile,'$(home)/share/python')
	chmod -R a+rX '$(home)'

uninstall:
	rm -f $(patsubst build/%,'$(DESTDIR)$(PREFIX)/%',$(public))
	rm -f $(manuals:%='$(DESTDIR)$(PREFIX)/share/man/%')
	rm -rf '$(home)' $(foreach d,lib libexec,'$(DESTDIR)$(PREFIX)/$d/makegrade')

version = $(shell sed -n 's/.*MAKEGRADE_VERSION "\(.*\)"/\1/p' bin/lib/base/options.h)
tarball = build/makegrade-$(version).tar.gz
tar_options.linux = --sort=name --owner=0 --group=0 --transform 's|^|makegrade-$(version)/|S'
tar_options.macos = --uid 0 --gid 0 -s '|^|makegrade-$(version)/|S'
dist:
	@mkdir -p build
	@tar -czf $(tarball) $(tar_options.$(system)) --numeric-owner --exclude __pycache__ \
	  $(installed_files) test .ci .gitignore .clang-format .clang-tidy .flake8 .shellcheckrc
	@echo Created $(tarball)

formula: dist
	@sh share/setup/make-formula.sh $(version) $(tarball) '$(URL)' >build/makegrade.rb
	@echo Created build/makegrade.rb

deb:
	@sh share/setup/install-packages.sh dpkg-dev
	$(build_all)
	@sh share/setup/make-deb.sh $(version)

clean:
	rm -rf build
