package dev.anvil;

import java.util.List;

public class Cli {

    public static void main(String[] args) {
        Workspace workspace = new Workspace();
        workspace.targets.put("docs", new Target(List.of("api")));
        workspace.targets.put("api", new Target(List.of("docs")));
        workspace.ensureBuilt("docs");
    }
}
