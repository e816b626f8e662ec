package com.example.edge;

import java.util.ArrayList;
import java.util.List;

public class Edge {

    public static void main(String[] args) {
        List<BlockFilter> filters = new ArrayList<>();
        for (int i = 0; i < 298; i++) {
            filters.add(new BlockFilter("/private/" + i));
        }
        System.out.println(new Router(filters).route("/missing"));
    }
}
