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

library_objects := unicode/utf8proc.o musl/iconv.o libraries/xxhash/xxhash.o \
	$(patsubst %,libraries/libyaml/src/%.o,api dumper emitter parser reader scanner writer) \
	$(patsubst %,libraries/zlib/%.o,adler32 compress deflate inffast inflate inftrees trees zutil)

libraries/fetched:
	$(native)/fetch-libraries libraries
	touch $@
$(filter libraries/%,$(library_objects:.o=.c)): libraries/fetched ;

# utf8proc.c includes the tables that lie beside it.
unicode/utf8proc.c: $(native)/pack-unicode.js libraries/fetched
	mkdir -p unicode
	node $< libraries/utf8proc/utf8proc_data.c >unicode/utf8proc_data.c
	cp libraries/utf8proc/utf8proc.[ch] unicode/

# The C library's iconv, without 100 kB of tables for encodings that no reader asks for.
musl := /usr/share/emscripten/system/lib/libc/musl
musl/iconv.c: $(native)/Makefile
	mkdir -p musl
	for table in big5 gb18030 hkscs jis0208 ksc revjis; do echo 0 >musl/$$table.h; done
	sed -n '/^"cp1252/,/^$$/p' $(musl)/src/locale/codepages.h >musl/codepages.h
	cp $(musl)/src/locale/legacychars.h $(musl)/src/locale/iconv.c musl/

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
flags = -std=c11 -msign-ext -mnontrapping-fptoint -fvisibility=hidden -D_GNU_SOURCE -DNDEBUG \
	-I$(srcdir)/core/include

# The download must be small, so only the inner loops of searches are compiled for speed.
speed = -Oz -flto
$(addsuffix .o, \
	$(addprefix core/space/,expander key_moves keys ranked_bfs ranking sharded_bfs visited) \
	$(addprefix core/search/,astar beam estimator ida/depth_first ida/transpositions open_list) \
	$(addprefix core/permutation/,ball searcher) core/pdb/pruning \
	$(addprefix plugins/blocks/,children keys slide) \
	$(addprefix plugins/fifteen/,plugin rank fast/beam_layer fast/evaluator fast/scoring) \
	$(addprefix plugins/fifteen/optimal/,ida_manhattan ida_move_table ida_pdb move_table pdb_build) \
	$(foreach name,$(plugins),plugins/$(name)/moves plugins/$(name)/heuristic)): speed = -Os -flto
$(addsuffix .o,core/permutation/batch core/permutation/database core/space/group_bfs \
	plugins/fifteen/optimal/move_kernel plugins/fifteen/optimal/pdb_kernel_avx2): \
	speed = -Os -msimd128 -I$(native)/avx2 -include immintrin.h
plugins/fifteen/optimal/pdb_kernel_avx2.o: flags += -DPREFETCH_BY_READING
core/permutation/batch.o: flags += -O2 -DSE_PAST_CHUNK=0

core/%.o formats/%.o bindings/%.o: flags += -I$(srcdir) -I$(srcdir)/formats/include \
	$(addprefix -isystemlibraries/,libyaml/include utf8proc xxhash zlib) \
	-DPACKAGE_VERSION='"$(version)"' -DSE_PLUGIN_FOLDER='""'
plugins/%.o: flags += -Dslidengine_plugin=$(call canonical,$(word 2,$(subst /, ,$@)))_entry
bindings/web/native/exports.o: flags += \
	'-DEACH_PLUGIN(X)=$(foreach name,$(plugins),X($(name),$(call canonical,$(name))_entry))'
bindings/web/native/exports.o: Makefile.mk
libraries/libyaml/%.o: flags += -Ilibraries/libyaml/include -DYAML_VERSION_MAJOR=0 \
	-DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 -DYAML_VERSION_STRING='"0.2.5"'
libraries/zlib/%.o: flags += -DNO_GZIP
musl/iconv.o: flags += -w $(addprefix -I$(musl)/,src/internal src/include ../../pthread)

vpath %.c $(srcdir)
%.o: %.c $(native)/Makefile | libraries/fetched
	@mkdir -p $(@D) && $(compiler) $(speed) $(flags) -MMD -MP -c $< -o $@
-include $(own_objects:.o=.d)

# ---- Linking ----

exported := decode error_message free fresh_client malloc new_engine se_call shared_error \
	$(addprefix se_position_,apply board bytes estimate free hash \
	is_goal moves prepare puzzle read restore search)

# There is no JavaScript glue: src/system.ts supplies the few imports. The stack is as large as a
# native one, and comes first, so that an overflow traps. Under 2 GB, no pointer looks negative.
system_libraries := $(shell em-config CACHE)/sysroot/lib/wasm32-emscripten
linked.wasm: $(own_objects) $(library_objects)
	@wasm-ld-$(llvm) $^ $(system_libraries)/crt1_reactor.o -L$(system_libraries) \
	    -lstandalonewasm-memgrow -lstubs -lc -ldlmalloc -lcompiler_rt --import-undefined \
	    --entry=_initialize $(exported:%=--export=%) --stack-first -z stack-size=8388608 \
	    --max-memory=2147418112 -mllvm -disable-lsr $(LDFLAGS) -o $@

# linked.wasm keeps its functions' names, for profilers.
slidengine.wasm: linked.wasm
	wasm-opt -Oz --one-caller-inline-max-function-size=20 --low-memory-unused \
	    --strip-debug --strip-producers $< -o $@
