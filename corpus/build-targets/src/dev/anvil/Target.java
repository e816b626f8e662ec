package dev.anvil;

import java.util.List;

record Target(List<String> needs) {
    void build(Workspace workspace) {
        buildPrerequisites(workspace);
        System.out.println("built");
    }
    private void buildPrerequisites(Workspace workspace) {
        needs.forEach(workspace::ensureBuilt);
    }
}
