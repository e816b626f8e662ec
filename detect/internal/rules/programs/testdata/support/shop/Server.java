package shop;

import java.io.File;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** A Tomcat on loopback that serves the working directory. */
final class Server {
  private final Tomcat tomcat = new Tomcat();
  final Context shop = tomcat.addContext("", new File("").getAbsolutePath());

  /** Serves one request and ends the JVM, with status 0 if the answer was 200. */
  void get(String path) throws Exception {
    Overflows.prepareLogging();
    // Each of the nested dispatches would log the failure, and the request does so once more.
    Logger.getLogger("").getHandlers()[0].setFilter(entry -> !entry.getSourceClassName().endsWith("ApplicationDispatcher"));
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.start();
    URL url = new URL("http", "127.0.0.1", tomcat.getConnector().getLocalPort(), path);
    int status = ((HttpURLConnection) url.openConnection(Proxy.NO_PROXY)).getResponseCode();
    tomcat.stop();
    System.exit(status == HttpURLConnection.HTTP_OK ? 0 : 1);
  }
}
