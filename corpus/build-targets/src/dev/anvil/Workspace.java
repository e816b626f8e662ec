package dev.anvil;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

class Workspace {

    final Map<String, Target> targets = new HashMap<>();
    private final Set<String> built = new HashSet<>();

    void ensureBuilt(String name) {
        if (!built.contains(name)) {
            targets.get(name).build(this);
            built.add(name);
        }
    }
}
