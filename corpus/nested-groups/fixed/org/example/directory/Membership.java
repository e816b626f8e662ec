package org.example.directory;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

class Membership {

    final Set<String> users = new TreeSet<>();
    private final Set<Group> visited = new HashSet<>();

    void collect(Group group) {
        if (!visited.add(group)) {
            return;
        }
        users.addAll(group.users);
        collectChildren(group);
    }

    private void collectChildren(Group group) {
        group.subgroups.forEach(this::collect);
    }
}
