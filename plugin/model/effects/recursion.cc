// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects/recursion.h"

#include "model/effects/library.h"

#include "graphds.h"

namespace sidecheck {
namespace {

bool takes_function(tree function_decl) {
  for (tree link = TYPE_ARG_TYPES(TREE_TYPE(function_decl)); link; link = TREE_CHAIN(link))
    if (tree type = TREE_VALUE(link);
        POINTER_TYPE_P(type) && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)))
      return true;
  return false;
}

// A call that does not return is the end of a failure path, and leads to no deep recursion.
bool may_call_back(const cgraph_node *node) {
  if (node->definition)
    return DECL_WEAK(node->decl) && !DECL_COMDAT(node->decl);
  if (flags_from_decl_or_type(node->decl) & (ECF_LEAF | ECF_NORETURN))
    return false;
  return !belongs_to_system(node->decl) || takes_function(node->decl);
}

// std::endl widens its newline with a virtual call to std::ctype.
bool may_call_back(const cgraph_edge *call) {
  tree type = class_of_virtual_call(call), name = type ? TYPE_NAME(type) : NULL_TREE;
  bool widens = name && DECL_P(name) && DECL_IN_SYSTEM_HEADER(name) && DECL_NAME(name) &&
                id_equal(DECL_NAME(name), "ctype");
  return !widens && !(call->indirect_info->ecf_flags & ECF_NORETURN);
}

bool may_be_called_unseen(const cgraph_node *node) {
  bool is_main = DECL_NAME(node->decl) && MAIN_NAME_P(DECL_NAME(node->decl));
  return node->definition &&
         (node->address_taken || node->force_output || (node->externally_visible && !is_main));
}

} // namespace

std::vector<cgraph_node *> find_non_recursive_functions() {
  // Vertex 0 stands for all the code that is out of sight.
  std::vector<cgraph_node *> nodes = {nullptr};
  std::unordered_map<const cgraph_node *, int> vertex_of = {{nullptr, 0}};
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    vertex_of[node] = static_cast<int>(nodes.size());
    nodes.push_back(node);
  }
  std::unique_ptr<graph, decltype(&free_graph)> calls(new_graph(static_cast<int>(nodes.size())),
                                                      free_graph);
  std::vector<std::pair<int, int>> edges;
  auto link = [&](const cgraph_node *from, const cgraph_node *to) {
    edges.emplace_back(vertex_of.at(from), vertex_of.at(to));
    add_edge(calls.get(), edges.back().first, edges.back().second);
  };
  FOR_EACH_FUNCTION(node) {
    if (node->alias && node->analyzed)
      link(node, node->get_alias_target());
    for (cgraph_edge *call = node->callees; call; call = call->next_callee)
      link(node, call->callee);
    for (cgraph_edge *call = node->indirect_calls; call; call = call->next_callee)
      if (may_call_back(call))
        link(node, nullptr);
    if (may_call_back(node) || node->ifunc_resolver)
      link(node, nullptr);
    if (may_be_called_unseen(node))
      link(nullptr, node);
  }

  graphds_scc(calls.get(), nullptr);
  std::vector<bool> is_on_cycle(nodes.size());
  for (auto [from, to] : edges)
    if (calls->vertices[from].component == calls->vertices[to].component)
      is_on_cycle[from] = true;
  std::vector<cgraph_node *> found;
  for (size_t i = 1; i < nodes.size(); i++)
    if (!is_on_cycle[i] && nodes[i]->definition && !nodes[i]->inlined_to)
      found.push_back(nodes[i]);
  return found;
}

} // namespace sidecheck
