package com.example.edge;

record NotFoundPage(Router router) {
    int redirect(String path) {
        return path.equals("/404") ? 404 : router.route("/404");
    }
}
