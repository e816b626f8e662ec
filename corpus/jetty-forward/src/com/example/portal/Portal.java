package com.example.portal;

import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;

public class Portal {

    public static void main(String[] args) throws Exception {
        Server server = new Server();
        LocalConnector connector = new LocalConnector(server);
        server.addConnector(connector);
        ServletContextHandler context = new ServletContextHandler(server, "/");
        context.addServlet(new ServletHolder("home", new HomeServlet()), "/*");
        server.start();
        try {
            String response = connector.getResponse("GET /home HTTP/1.0\r\n\r\n");
            System.out.println(response.substring(0, response.indexOf('\r')));
        } finally {
            server.stop();
        }
    }
}
