package com.acme.records;

import java.util.*;

/** What needs Java 17. */
public class Records {
    public static void recordHash() { Team.ring().hashCode(); }
    public static void recordText() { Team.ring().toString(); }
    public static void recordAccessor() { new Label("x").text(); }
    public static void visitor() {
        Sheet sheet = new Sheet();
        sheet.cells.put("A1", new Ref("A1"));
        sheet.valueOf("A1");
    }
}

record Team(String name, List<Member> members) {
    static Team ring() {
        Team team = new Team("t", new ArrayList<>());
        team.members().add(new Member(7, team));
        return team;
    }
}

record Member(int number, Team team) { }

record Label(String text) {
    public String text() {
        return text().trim();
    }
}

interface Visitor<R> { R visit(Ref ref); }

record Ref(String address) {
    <R> R accept(Visitor<R> visitor) { return visitor.visit(this); }
}

class Sheet implements Visitor<Double> {
    final Map<String, Ref> cells = new HashMap<>();
    double valueOf(String address) { return cells.get(address).accept(this); }
    public Double visit(Ref ref) { return valueOf(ref.address()); }
}
