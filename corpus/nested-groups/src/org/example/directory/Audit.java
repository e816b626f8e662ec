package org.example.directory;

public class Audit {

    public static void main(String[] args) {
        Group staff = new Group();
        Group admins = new Group();
        staff.users.add("u17");
        staff.subgroups.add(admins);
        admins.subgroups.add(staff);
        Membership membership = new Membership();
        membership.collect(admins);
        System.out.println(membership.users);
    }
}
