#include "formats/commands/input/collection.h"

#include "core/base/vector.h"
#include "formats/commands/input/single_puzzle.h"
#include "formats/record/record.h"

#include <stdlib.h>

static bool read_records(collection *self, se_error *error) {
    for (size_t weight = 0; !self->is_cut;) {
        se_record *record = NULL;
        if (!se_reserve((void *)&self->records, &self->capacity, self->count + 1,
                        sizeof(se_record *)) ||
            !se_inputs_next(&self->source, &record)) {
            return se_fail_memory(error);
        }
        if (record == NULL) {
            break;
        }
        weight += se_record_weight(record);
        self->is_cut =
            self->count == MOST_COLLECTED || (self->count > 0 && weight > self->source.memory / 2);
        if (self->is_cut) {
            se_record_free(record);
        } else {
            self->records[self->count++] = record;
        }
    }
    return self->count > 0 ||
           complain(error, "none of the files holds a puzzle; name one to see why");
}

bool se_open_collection(collection *self, const options *chosen, bool takes_several) {
    se_error error;
    *self = (collection){0};
    if (!takes_several && !se_names_one_input(chosen)) {
        return false;
    }
    if (!se_inputs_open(&self->source, chosen, chosen->arguments, chosen->argument_count, &error) ||
        !read_records(self, &error)) {
        refuse_with(chosen, chosen->argument_count == 1 ? chosen->arguments[0] : NULL, &error);
        return false;
    }
    self->is_output = chosen->output != NULL && se_inputs_include(&self->source, chosen->output);
    return true;
}

void se_close_collection(collection *self) {
    for (size_t i = 0; i < self->count; i++) {
        se_record_free(self->records[i]);
    }
    free((void *)self->records);
    se_inputs_close(&self->source);
}
