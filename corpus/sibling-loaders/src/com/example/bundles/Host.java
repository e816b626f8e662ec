package com.example.bundles;

public class Host {

    public static void main(String[] args) {
        BundleLoader reports = new BundleLoader();
        BundleLoader charts = new BundleLoader();
        reports.imports(charts);
        charts.imports(reports);
        try {
            reports.loadClass("com.example.themes.Dark");
        } catch (ClassNotFoundException e) {
            System.out.println("no theme is installed");
        }
    }
}
