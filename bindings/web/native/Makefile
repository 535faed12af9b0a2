# Builds slidengine.wasm in the current folder: make -C FOLDER -f THIS_FILE. It needs GNU make and
# Debian's emscripten.
native := $(patsubst %/,%,$(dir $(abspath $(lastword $(MAKEFILE_LIST)))))
srcdir := $(abspath $(native)/../../..)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
MAKEFLAGS += --no-builtin-rules
all: slidengine.wasm LICENSES.txt

# ---- The native build's lists of sources, and its rules for embedded files ----

SED := sed
MKDIR_P := mkdir -p

# Only automake's conditionals need respelling. All of them are false here.
define from_automake
	@mkdir -p $(@D) && sed -e 's/^if !/ifndef /' -e 's/^if /ifdef /' $< >$@
endef
Makefile.mk: $(srcdir)/Makefile.am
	$(from_automake)
%/local.mk: $(srcdir)/%/local.mk
	$(from_automake)
include Makefile.mk

# $(call objects_of,LIBRARY.la) follows the libraries that it links in.
canonical = $(subst -,_,$(subst /,_,$(subst .,_,$1)))
sources_of = $($(call canonical,$1)_SOURCES) $(nodist_$(call canonical,$1)_SOURCES) \
	$(foreach inner,$(filter %.la,$($(call canonical,$1)_LIBADD)),$(call sources_of,$(inner)))
objects_of = $(patsubst %.c,%.o,$(filter %.c,$(call sources_of,$1)))

plugins := $(basename $(notdir $(plugin_LTLIBRARIES)))
version := $(shell awk -F '[][]' '/^AC_INIT/ { print $$4 }' $(srcdir)/configure.ac)
own_objects := $(foreach library,libinside.la $(plugin_LTLIBRARIES),$(call objects_of,$(library))) \
	$(patsubst $(srcdir)/%.c,%.o,$(wildcard $(native)/*.c))

# ---- Other people's libraries ----

library_objects := libraries/utf8proc/utf8proc.o libraries/xxhash/xxhash.o \
	$(patsubst %,libraries/libyaml/src/%.o,api dumper emitter parser reader scanner writer) \
	$(patsubst %,libraries/zlib/%.o,adler32 compress deflate inffast inflate inftrees trees zutil)

libraries/fetched:
	$(native)/fetch-libraries libraries
	touch $@
$(library_objects:.o=.c): libraries/fetched ;

LICENSES.txt: libraries/fetched
	{ echo 'slidengine.wasm holds code from these, under these terms.' && \
	  for terms in libraries/libyaml/License libraries/utf8proc/LICENSE.md \
	      libraries/xxhash/LICENSE libraries/zlib/LICENSE /usr/share/doc/emscripten/copyright; do \
	    printf '\n==== %s ====\n\n' "$$(basename "$$(dirname $$terms)")" && cat $$terms || exit; \
	  done; } >$@

# ---- Compiling ----

# Starting emcc takes twice as long as compiling the average file, so its tools are called directly.
llvm := $(shell em-config CLANG_ADD_VERSION)
compiler := clang-$(llvm) $(shell emcc --cflags)
features := -msign-ext -mnontrapping-fptoint
flags = -std=c11 -fvisibility=hidden -D_GNU_SOURCE -DNDEBUG -I$(srcdir)/core/include

# Searches are compiled for speed, and the rest for size.
speed = -Oz
for_speed := core/compare core/pdb core/permutation core/search core/space plugins
$(addsuffix /%.o,$(for_speed)): speed = -Os
plugins/fifteen/optimal/%.o: speed = -O2

core/%.o formats/%.o bindings/%.o: flags += -I. -I$(srcdir) -I$(srcdir)/formats/include \
	$(addprefix -isystemlibraries/,libyaml/include utf8proc xxhash zlib) \
	-DPACKAGE_VERSION='"$(version)"' -DSE_PLUGIN_FOLDER='""'
plugins/%.o: flags += -Dslidengine_plugin=$(call canonical,$(word 2,$(subst /, ,$@)))_entry
libraries/libyaml/%.o: flags += -Ilibraries/libyaml/include -DYAML_VERSION_MAJOR=0 \
	-DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 -DYAML_VERSION_STRING='"0.2.5"'
libraries/zlib/%.o: flags += -DNO_GZIP

vpath %.c $(srcdir)
%.o: %.c | libraries/fetched
	@mkdir -p $(@D) && $(compiler) $(features) $(speed) $(flags) -MMD -MP -c $< -o $@
-include $(own_objects:.o=.d)

bindings/web/native/exports.o: plugins.inc
plugins.inc: Makefile.mk
	@printf 'PLUGIN("%s", %s_entry)\n' $(foreach name,$(plugins),$(name) $(call canonical,$(name))) >$@

# ---- Linking ----

exported := malloc free se_call $(addprefix se_position_,apply board bytes estimate free hash \
	is_goal moves prepare puzzle read restore search)

# There is no JavaScript glue: src/system.ts supplies the few imports. The stack is as large as a
# native one, and comes first, so that an overflow traps. Under 2 GB, no pointer looks negative.
system_libraries := $(shell em-config CACHE)/sysroot/lib/wasm32-emscripten
slidengine.wasm: $(own_objects) $(library_objects) $(native)/Makefile
	@wasm-ld-$(llvm) $(filter %.o,$^) $(system_libraries)/crt1_reactor.o -L$(system_libraries) \
	    -lstandalonewasm-memgrow -lstubs -lc -ldlmalloc -lcompiler_rt --import-undefined \
	    --entry=_initialize $(exported:%=--export=%) --stack-first -z stack-size=8388608 \
	    --max-memory=2147418112 --strip-all --compress-relocations $(LDFLAGS) -o $@
