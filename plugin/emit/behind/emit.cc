// SPDX-License-Identifier: GPL-3.0-or-later
// 1. Forgets what GCC has learnt from the checks that move.
// 2. Sets each predicate apart, and outlines the slices.
// 3. Adds the code that sends jobs, the joins, and what opens and closes strips.
// 4. Updates SSA form, once, and calls the verifier.
#include "emit/behind/emit.h"

#include "emit/behind/marks.h"
#include "emit/behind/settle.h"
#include "emit/behind/strip.h"
#include "emit/frame.h"
#include "verify/verify.h"

namespace sidecheck::behind {
namespace {

void forget_facts(const std::vector<Job> &jobs) {
  std::vector<basic_block> queue;
  for (const Job &job : jobs) {
    queue.push_back(job.predicate.region.head);
    // A check that leaves a loop bounds it, and so what its header's PHIs can hold.
    for (class loop *loop = queue.back()->loop_father; loop_outer(loop); loop = loop_outer(loop)) {
      loop->any_upper_bound = loop->any_likely_upper_bound = false;
      queue.push_back(loop->header);
    }
  }
  // Ranges flow on through PHIs, to blocks that the check does not dominate.
  std::unordered_set<basic_block> seen(queue.begin(), queue.end());
  while (!queue.empty()) {
    basic_block block = queue.back();
    queue.pop_back();
    reset_flow_sensitive_info_in_bb(block);
    for (edge onward : block->succs)
      if (onward->dest->index != EXIT_BLOCK && seen.insert(onward->dest).second)
        queue.push_back(onward->dest);
  }
  free_numbers_of_iterations_estimates(cfun);
}

// What all jobs need at one place.
struct Meeting {
  const Join *join;
  bool is_certain = false;
  std::vector<std::pair<WatchedRange, AddressRange>> tests;
};

void emit_join(const Meeting &meeting) {
  const Join &join = *meeting.join;
  basic_block rest;
  Code code = join.before     ? Code::before(join.before, rest)
              : join.on_entry ? Code::on_edge(join.on_entry, rest)
                              : Code::at_start(join.failure, rest);
  if (join.failure) {
    code.call(failing_function(), {});
    code.jump(rest);
    return;
  }
  if (!meeting.is_certain) {
    basic_block overlaps = code.new_label();
    for (const auto &[read, written] : meeting.tests)
      jump_if_overlapping(code, written, code.read(read.low), code.read(read.high), overlaps);
    code.jump(rest);
    code.resume(overlaps);
  }
  code.jump_if(EQ_EXPR, code.read(thread_pending()), integer_zero_node, rest, 70);
  code.call(join_function(), {});
  code.jump(rest);
}

class Emitter {
public:
  explicit Emitter(const BehindPlan &plan)
      : plan_(plan), sites_(plan.jobs.size()), singles_(plan.jobs.size()) {}

  void outline();
  void send();
  void join() const;
  void split_loops();

  const Sites &sites() const { return sites_; }

private:
  const BehindPlan &plan_;
  Sites sites_;
  std::vector<std::unique_ptr<JobEmitter>> singles_; // Null for a member of a strip.
  std::deque<StripEmitter> strips_;
};

void Emitter::outline() {
  for (size_t i = plan_.jobs.size(); i-- > 0;)
    sites_[i] = std::make_unique<Site>(plan_.jobs[i].predicate);
  std::vector<bool> is_member(plan_.jobs.size());
  for (const Strip &strip : plan_.strips) {
    std::vector<Site *> members;
    for (size_t index : strip.members) {
      members.push_back(sites_[index].get());
      is_member[index] = true;
    }
    strips_.emplace_back(strip, members);
  }
  for (size_t i = 0; i < plan_.jobs.size(); i++)
    if (!is_member[i])
      singles_[i] = std::make_unique<JobEmitter>(plan_.jobs[i], *sites_[i]);
}

void Emitter::send() {
  for (const std::unique_ptr<JobEmitter> &single : singles_)
    if (single)
      single->send();
  for (StripEmitter &strip : strips_)
    strip.send();
}

void Emitter::join() const {
  std::vector<Meeting> meetings;
  std::unordered_map<const void *, size_t> at;
  for (size_t i = 0; i < plan_.jobs.size(); i++)
    for (const Join &join : plan_.jobs[i].window.joins) {
      auto [entry, is_new] = at.try_emplace(join.place(), meetings.size());
      Meeting &meeting = is_new ? meetings.emplace_back() : meetings[entry->second];
      meeting.join = &join;
      meeting.is_certain |= join.tests.empty();
      for (const Overlap &test : join.tests)
        meeting.tests.emplace_back(singles_[i]->watched(test.read), test.written);
    }
  for (const Meeting &meeting : meetings)
    emit_join(meeting);
}

void Emitter::split_loops() {
  for (StripEmitter &strip : strips_)
    strip.split_loop();
}

} // namespace

void emit_behind(const BehindPlan &plan) {
  const verify::Baseline before;
  const JobMarker marker(plan);
  forget_facts(plan.jobs);
  free_dominance_info(CDI_DOMINATORS);
  settle_before_sanitizer_reports(current_function_decl);

  Emitter emitter(plan);
  emitter.outline();
  emitter.send();
  emitter.join();
  emitter.split_loops();
  conceal_frame_changes();

  calculate_dominance_info(CDI_DOMINATORS);
  loops_state_set(LOOPS_NEED_FIXUP);
  fix_loop_structure(nullptr);
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa);
  verify::verify_jobs(before, marker.marks(emitter.sites()));
}

} // namespace sidecheck::behind
