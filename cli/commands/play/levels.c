#include "cli/commands/play/levels.h"

#include "cli/commands/play/saving.h"
#include "formats/commands/input/open_game.h"

#include <stdlib.h>

static bool is_playable(const level_list *self, size_t index) {
    return self->scores[index].key != 0;
}

/* From `first` on, going round. */
static size_t find_unfinished(const level_list *self, size_t first) {
    for (size_t i = 0; i < self->puzzles->count; i++) {
        const size_t index = (first + i) % self->puzzles->count;
        if (is_playable(self, index) && !is_level_done(self, index)) {
            return index;
        }
    }
    return NO_LEVEL;
}

size_t adjacent_level(const level_list *self, bool is_next) {
    size_t index = self->current;
    do {
        index = is_next ? index + 1 : index - 1;
    } while (index < self->puzzles->count && !is_playable(self, index));
    return index < self->puzzles->count ? index : NO_LEVEL;
}

size_t following_level(const level_list *self) {
    const size_t unfinished = find_unfinished(self, self->current + 1);
    return unfinished != NO_LEVEL ? unfinished : adjacent_level(self, true);
}

void say_progress(const level_list *self, se_message *line) {
    size_t done = 0;
    for (size_t i = 0; i < self->puzzles->count; i++) {
        done += is_level_done(self, i);
    }
    se_say(line, "%zu of %zu level%s done", done, self->puzzles->count,
           plural(self->puzzles->count));
}

void score_level(session *self) {
    level_list *levels = self->levels;
    const size_t played = se_play_history(self->play).played;
    if (levels == NULL) {
        return;
    }
    const bool is_solved = se_play_is_solved(self->play);
    const level_score score = {levels->scores[levels->current].key, (se_distance)played};
    levels->solved_last = is_solved || (levels->solved_last && played == 0);
    if (!is_solved || score.moves >= levels->scores[levels->current].moves) {
        return;
    }
    for (size_t i = 0; i < levels->puzzles->count; i++) {
        levels->scores[i] = levels->scores[i].key == score.key ? score : levels->scores[i];
    }
    (void)store_score(score, &levels->store_error);
}

/* A log that stops short goes on from there; a solution is not given away. */
static bool resume_unfinished(const single_puzzle *puzzle, se_play *play) {
    if (!puzzle->is_log) {
        return true;
    }
    se_result result;
    se_record_replay(puzzle->record, puzzle->game, &result);
    const bool is_resumed = result.status != SE_STATUS_INCOMPLETE ||
                            se_play_make_moves(play, result.moves, result.length);
    se_result_clear(&result);
    return is_resumed;
}

static void leave_level(session *self) {
    end_saving(self);
    se_play_free(self->play);
    se_game_free(self->levels->puzzle.game);
}

bool enter_level(session *self, size_t index) {
    level_list *levels = self->levels;
    se_record *record = levels->puzzles->records[index];
    single_puzzle next = {record, .is_log = is_saved_game(record), .has_others = true};
    next.game = se_open_puzzle(self->engine, self->chosen, record, false, NULL, &next.error).game;
    se_play *play = next.game != NULL ? se_play_new(next.game) : NULL;
    if (play == NULL || !resume_unfinished(&next, play)) {
        se_play_free(play);
        se_game_free(next.game);
        return false;
    }
    leave_level(self);
    levels->puzzle = next;
    levels->current = index;
    *self = (session){self->engine, self->chosen, &levels->puzzle, play, .levels = levels};
    return begin_saving(self, &next.error);
}

static void load_levels(session *self) {
    level_list *levels = self->levels;
    se_error error;
    for (size_t i = 0; i < levels->puzzles->count; i++) {
        single_puzzle puzzle = {.record = levels->puzzles->records[i]};
        const bool is_good = se_open_single_game(&puzzle, self->engine, self->chosen);
        levels->scores[i] = (level_score){is_good ? level_key(puzzle.game) : 0, SE_NEVER};
        levels->has_broken |= !is_playable(levels, i);
        se_game_free(puzzle.game);
    }
    if (!load_scores(levels->scores, levels->puzzles->count, &error)) {
        put_message(self->chosen->front->errors, A_WARNING, NULL, &error);
    }
}

bool open_levels(session *self, level_list *levels, const collection *puzzles) {
    const options *chosen = self->chosen;
    *levels =
        (level_list){puzzles, calloc(puzzles->count, sizeof *levels->scores), .current = NO_LEVEL};
    self->levels = levels;
    if (levels->scores == NULL) {
        se_refuse(chosen, NULL, "out of memory");
        return false;
    }
    load_levels(self);
    if (puzzles->is_cut) {
        se_put_note(chosen->front->errors, puzzles->records[0]->file, SE_NOWHERE,
                    "only its first %zu puzzles are played; convert --count thins a collection",
                    puzzles->count);
    }
    /* Before any level is entered, the one that follows is the first. */
    const size_t first = has_flag(chosen, FLAG_PICK) ? (size_t)chosen->numbers[FLAG_PICK] - 1
                                                     : following_level(levels);
    if (first == NO_LEVEL || !is_playable(levels, first)) {
        return false;
    }
    if (!enter_level(self, first)) {
        se_refuse(chosen, NULL, "out of memory");
        return false;
    }
    return true;
}

void close_levels(session *self) {
    leave_level(self);
    free(self->levels->scores);
}
