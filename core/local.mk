libinside_la_SOURCES += \
	core/base/arena.c core/base/arena.h \
	core/base/ascii.h \
	core/base/atomic_file.c core/base/atomic_file.h \
	core/base/bits.h \
	core/base/cgroup.c core/base/cgroup.h \
	core/base/decimal.h \
	core/base/error.c core/base/error.h \
	core/base/links.c core/base/links.h \
	core/base/lockfile.c core/base/lockfile.h \
	core/base/machine.c core/base/machine.h \
	core/base/random.h \
	core/base/quota.h \
	core/base/signal_stack.c core/base/signal_stack.h \
	core/base/texts.h \
	core/base/vector.c core/base/vector.h \
	core/run/budget.c core/run/budget.h \
	core/run/host.c core/run/host.h \
	core/run/parallel.c \
	core/run/search_options.h \
	core/run/reporter.c core/run/reporter.h \
	core/run/resources.c core/run/resources.h \
	core/run/scope.c core/run/scope.h \
	core/plugin/loader.c core/plugin/loader.h \
	core/plugin/module.c core/plugin/module.h \
	core/tables/cache.c core/tables/cache.h \
	core/tables/file.c core/tables/file.h \
	core/engine/engine.c core/engine/engine.h \
	core/game/completions.c core/game/completions.h \
	core/game/description.c \
	core/game/game.c core/game/game.h \
	core/game/host.c \
	core/game/labels.c core/game/labels.h \
	core/game/law.h \
	core/game/looks.c core/game/looks.h \
	core/game/notation.c \
	core/game/partial.c core/game/partial.h core/game/partial_parts.h \
	core/game/partial_bound.c \
	core/game/partial_solve.c core/game/partial_solve.h \
	core/game/partial_table.c \
	core/game/partial_tuned.c \
	core/game/prepare.c core/game/prepare.h \
	core/game/replay.c core/game/replay.h \
	core/game/replay_text.c \
	core/game/restate.c core/game/restate.h \
	core/game/result.c core/game/result.h \
	core/game/rule_map.c core/game/rule_map.h \
	core/game/rules.c \
	core/game/setup.c \
	core/game/watch.c \
	core/permutation/chain.c core/permutation/chain.h \
	core/permutation/cosets.c core/permutation/cosets.h \
	core/permutation/giant.c core/permutation/giant.h \
	core/permutation/group.c core/permutation/group.h \
	core/permutation/solver.c core/permutation/solver.h \
	core/permutation/words.c core/permutation/words.h \
	core/permutation/macros.c core/permutation/macros.h \
	core/permutation/minkwitz.c core/permutation/minkwitz.h \
	core/permutation/word_table.c core/permutation/word_table.h \
	core/permutation/factorise.c core/permutation/factorise.h \
	core/permutation/signs.c core/permutation/signs.h \
	core/permutation/random_members.h \
	core/permutation/ball.c core/permutation/ball.h \
	core/permutation/batch.c core/permutation/batch.h \
	core/permutation/database.c core/permutation/database.h \
	core/permutation/fsm.c core/permutation/fsm.h \
	core/permutation/model.c core/permutation/model.h \
	core/permutation/patterns.c core/permutation/patterns.h \
	core/permutation/searcher.c core/permutation/searcher.h \
	core/permutation/symmetries.c core/permutation/symmetries.h \
	core/permutation/tables.c core/permutation/tables.h \
	core/permutation/views.c core/permutation/views.h \
	core/permutation/shuffle.h \
	core/permutation/moves.c core/permutation/moves.h \
	core/permutation/pieces.c core/permutation/pieces.h \
	core/permutation/solvability.c core/permutation/solvability.h \
	core/space/census.c core/space/census.h \
	core/space/distance_map.c core/space/distance_map.h \
	core/space/expander.c core/space/expander.h \
	core/space/group_bfs.c core/space/group_bfs.h \
	core/space/key_moves.c core/space/key_moves.h \
	core/space/keys.c core/space/keys.h \
	core/space/layers.c core/space/layers.h \
	core/space/ranked_bfs.c core/space/ranked_bfs.h \
	core/space/ranking.c core/space/ranking.h \
	core/space/sharded_bfs.c core/space/sharded_bfs.h \
	core/space/visited.c core/space/visited.h \
	core/pdb/pdb.c core/pdb/pdb.h \
	core/pdb/pruning.c \
	core/pdb/symmetries.c core/pdb/symmetries.h \
	core/search/astar.c core/search/astar.h core/search/bidirectional.h \
	core/search/beam.c \
	core/search/bfs.c \
	core/search/bidirectional.c \
	core/search/elimination.c \
	core/search/estimator.c core/search/estimator.h \
	core/search/neighbourhood.c \
	core/search/novelty.c core/search/novelty.h \
	core/search/open_list.c core/search/open_list.h \
	core/search/proxy.c \
	core/search/satisficing.h \
	core/search/search.h \
	core/search/width.c \
	core/search/ida/depth_first.c \
	core/search/ida/ida.c core/search/ida/ida.h \
	core/search/ida/inverse.c core/search/ida/inverse.h \
	core/search/ida/iteration.c core/search/ida/iteration.h \
	core/search/ida/subunit.c \
	core/search/ida/tiers.c core/search/ida/tiers.h \
	core/search/ida/transpositions.c core/search/ida/transpositions.h \
	core/search/ida/units.c core/search/ida/units.h \
	core/search/ida/workers.c core/search/ida/workers.h \
	core/checkpoint/file.c \
	core/checkpoint/format.c \
	core/checkpoint/checkpoint.h \
	core/cluster/coordinator.c core/cluster/coordinator.h \
	core/cluster/message.c core/cluster/message.h \
	core/cluster/work_queue.c core/cluster/work_queue.h \
	core/cluster/worker.c \
	core/compare/evaluator.c core/compare/evaluator.h \
	core/compare/heuristics.c core/compare/heuristics.h \
	core/compare/plain.c core/compare/plain.h \
	core/compare/plain_astar.c \
	core/compare/plain_ida.c \
	core/solve/anytime.c \
	core/solve/attempt.c core/solve/attempt.h \
	core/solve/by_group.c core/solve/by_group.h \
	core/solve/compare.c core/solve/compare.h \
	core/solve/check.c \
	core/solve/continue.c \
	core/solve/local_search.c core/solve/local_search.h \
	core/solve/methods.h \
	core/solve/forecast.c core/solve/forecast.h \
	core/solve/optimal.c \
	core/solve/goal_table.c core/solve/goal_table.h \
	core/solve/other_goals.c core/solve/other_goals.h \
	core/solve/resume.c \
	core/solve/shorten.c \
	core/solve/solve.c \
	core/solve/transfer.c \
	core/solve/tuned.c \
	core/questions/count.c core/questions/count.h \
	core/questions/distance_cache.c core/questions/distance_cache.h \
	core/questions/distances.c core/questions/distances.h \
	core/questions/grade.c \
	core/questions/hardest.c \
	core/questions/list.c core/questions/list.h \
	core/questions/solve_all.c \
	core/questions/sweep.c core/questions/sweep.h \
	core/levels/canonical.c core/levels/canonical.h \
	core/levels/chain.c core/levels/chain.h \
	core/levels/difficulty.c core/levels/difficulty.h \
	core/levels/grades.h \
	core/levels/layout.c core/levels/layout.h \
	core/levels/level_set.c core/levels/level_set.h \
	core/levels/levels.c \
	core/levels/mapper.c core/levels/mapper.h \
	core/levels/methods.h \
	core/levels/new_layouts.c \
	core/levels/new_starts.c \
	core/levels/piece_set.c \
	core/levels/proof.c core/levels/proof.h \
	core/generate/by_census.c \
	core/generate/by_climb.c \
	core/generate/by_group.c \
	core/generate/by_shuffle.c \
	core/generate/by_walk.c \
	core/generate/climb.c core/generate/climb.h \
	core/generate/generate.c \
	core/generate/generator.c core/generate/generator.h \
	core/generate/methods.h \
	core/generate/random_walk.c core/generate/random_walk.h \
	core/generate/scramble.c core/generate/scramble.h \
	core/generate/solved.c \
	core/audit/audit.c \
	core/audit/bound_after.c \
	core/audit/bulk_moves.c \
	core/audit/checks.h \
	core/audit/declarations.c \
	core/audit/distances.c \
	core/audit/doubts.c \
	core/audit/encodings.c \
	core/audit/estimate.c \
	core/audit/graph.c core/audit/graph.h \
	core/audit/graph_checks.h \
	core/audit/heuristics.c \
	core/audit/layouts.c \
	core/audit/looks.c \
	core/audit/moves.c \
	core/audit/partial.c \
	core/audit/probe.c core/audit/probe.h \
	core/audit/sample.c core/audit/sample.h \
	core/audit/shared_state.c core/audit/shared_state.h \
	core/audit/solvers.c \
	core/audit/spot_check.c core/audit/spot_check.h \
	core/audit/symmetries.c \
	core/audit/threads.c \
	core/audit/traits.c \
	core/view/action.c \
	core/view/bindings.c \
	core/view/colours.c \
	core/view/follow.c \
	core/view/graph_layout.c \
	core/view/jumps.c \
	core/view/labels.c \
	core/view/permutation.c \
	core/view/play.c \
	core/view/route.c \
	core/view/view.h \
	core/view/walk.c \
	core/view/sites.c
