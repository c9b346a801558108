// Package graph finds the cycles of a directed graph.
package graph

import "slices"

// Components returns the strongly connected components of the graph that is
// reached from roots, each after those that it leads to. It is Tarjan's algorithm.
func Components[N comparable](roots []N, edges func(N) []N) [][]N {
	const finished = -1
	var (
		found [][]N
		stack []N
		place = map[N]int{}
		visit func(N) int
	)
	visit = func(node N) int {
		own := len(stack)
		place[node], stack = own, append(stack, node)
		lowest := own
		for _, next := range edges(node) {
			reached, seen := place[next]
			if !seen {
				reached = visit(next)
			}
			if reached != finished {
				lowest = min(lowest, reached)
			}
		}
		if lowest < own {
			return lowest
		}
		component := slices.Clone(stack[own:])
		for _, member := range component {
			place[member] = finished
		}
		found, stack = append(found, component), stack[:own]
		return finished
	}
	for _, root := range roots {
		if _, seen := place[root]; !seen {
			visit(root)
		}
	}
	return found
}

// IsCycle reports whether the nodes of a component can reach themselves.
func IsCycle[N comparable](component []N, edges func(N) []N) bool {
	return len(component) > 1 || slices.Contains(edges(component[0]), component[0])
}
