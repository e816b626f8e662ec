package org.example.directory;

import java.util.Set;
import java.util.TreeSet;

class Membership {

    final Set<String> users = new TreeSet<>();

    void collect(Group group) {
        users.addAll(group.users);
        collectChildren(group);
    }

    private void collectChildren(Group group) {
        group.subgroups.forEach(this::collect);
    }
}
