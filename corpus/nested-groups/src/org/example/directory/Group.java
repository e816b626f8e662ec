package org.example.directory;

import java.util.ArrayList;
import java.util.List;

class Group {

    final List<String> users = new ArrayList<>();
    final List<Group> subgroups = new ArrayList<>();
}
