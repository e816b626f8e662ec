package rules

import "slices"

func isTopic(id string) bool { return slices.Contains(Causes, id) }
