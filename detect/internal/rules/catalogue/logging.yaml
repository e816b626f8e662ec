version: 1
rules:
  - id: bridge-log4j2-slf4j
    title: Log4j 2 and SLF4J are bridged to each other
    cause: logging-reentry
    loop: logging.slf4j.SLF4JLogger*.*
    with:
      - logging.slf4j.Log4jLogger*.*
    summary: log4j-to-slf4j and log4j-slf4j-impl pass every call to each other
    why: One jar sends Log4j 2 calls to SLF4J, and the other sends SLF4J calls to Log4j 2. Neither is a back end. Current releases notice this and throw a LoggingException.
    fix: To log with Log4j 2, remove `log4j-to-slf4j`. To log with an SLF4J back end, remove `log4j-slf4j-impl` or `log4j-slf4j2-impl`.
    variants:
      - for: Spring Boot
        frames: springframework.boot.*.*
        fix: To log with Log4j 2, exclude `spring-boot-starter-logging`, which brings in `log4j-to-slf4j`. To log with Logback, remove `spring-boot-starter-log4j2`.
    blameless: true
    confirm: mvn dependency:tree or gradle dependencies lists both jars, and what brings each in.
    example: org.apache.logging.slf4j.Log4jLoggerFactory.getLogger org.slf4j.LoggerFactory.getLogger org.apache.logging.slf4j.SLF4JLoggerContext.getLogger
    near-miss: org.apache.logging.slf4j.Log4jLogger.info shop.MailAppender.append org.apache.logging.log4j.core.config.AppenderControl.callAppender

  - id: bridge-log4j-slf4j
    title: Log4j 1 and SLF4J are bridged to each other
    cause: logging-reentry
    loop: slf4j.{Log4jLoggerFactory,Reload4jLoggerFactory,Log4jLoggerAdapter,Reload4jLoggerAdapter}.*
    with:
      - apache.log4j.{Category,Logger,LogManager,Log4jLoggerFactory}.*
    without: app | apache.logging.*.* | apache.log4j.Category.callAppenders | java.io.PrintStream.*
    summary: log4j-over-slf4j and slf4j-log4j12 pass every call to each other
    why: log4j-over-slf4j replaces Log4j's classes with ones that call SLF4J, and slf4j-log4j12 or slf4j-reload4j sends SLF4J calls to those classes.
    fix: To log with Logback or another SLF4J back end, remove `slf4j-log4j12` and `slf4j-reload4j`. To log with Log4j, remove `log4j-over-slf4j`.
    blameless: true
    confirm: mvn dependency:tree lists both jars. Hadoop, ZooKeeper and Kafka clients often bring in the second.
    example: org.apache.log4j.Category.<init> org.apache.log4j.Logger.<init> org.apache.log4j.LogManager.getLogger org.slf4j.impl.Log4jLoggerFactory.getLogger org.slf4j.LoggerFactory.getLogger
    near-miss: org.apache.log4j.Category.callAppenders org.slf4j.impl.Log4jLoggerAdapter.info shop.MailAppender.append

  - id: bridge-jul-slf4j
    title: java.util.logging and SLF4J are bridged to each other
    cause: logging-reentry
    loop: slf4j.SLF4JBridgeHandler.*
    with:
      - slf4j.JDK14LoggerAdapter.*
    summary: jul-to-slf4j and slf4j-jdk14 pass every record to each other
    why: SLF4JBridgeHandler sends java.util.logging records to SLF4J, and slf4j-jdk14 sends SLF4J calls to java.util.logging.
    fix: Remove `slf4j-jdk14` and use a back end such as Logback. To log with java.util.logging, remove `jul-to-slf4j` and the call to `SLF4JBridgeHandler.install`.
    blameless: true
    confirm: "`LoggerFactory.getILoggerFactory()` is a JDK14LoggerFactory."
    example: java.util.logging.Logger.log org.slf4j.impl.JDK14LoggerAdapter.log org.slf4j.bridge.SLF4JBridgeHandler.callLocationAwareLogger org.slf4j.bridge.SLF4JBridgeHandler.publish
    near-miss: java.util.logging.Logger.log shop.MailAppender.append ch.qos.logback.classic.Logger.log org.slf4j.bridge.SLF4JBridgeHandler.publish

  - id: bridge-jcl-slf4j
    title: Commons Logging and SLF4J are bridged to each other
    cause: logging-reentry
    loop: slf4j.JCLLogger{Factory,Adapter}.*
    with:
      - commons.logging.{SLF4J*,LogAdapter*,Slf4jLogFactory*}.*
    summary: jcl-over-slf4j and slf4j-jcl pass every call to each other
    why: jcl-over-slf4j, like spring-jcl, sends Commons Logging calls to SLF4J, and slf4j-jcl sends SLF4J calls to Commons Logging.
    fix: Remove `slf4j-jcl` and use a back end such as Logback. To log with Commons Logging, remove `jcl-over-slf4j`.
    blameless: true
    confirm: mvn dependency:tree lists both jars.
    example: org.apache.commons.logging.impl.SLF4JLogFactory.getInstance org.apache.commons.logging.LogFactory.getLog org.slf4j.impl.JCLLoggerFactory.getLogger org.slf4j.LoggerFactory.getLogger
    near-miss: org.apache.commons.logging.impl.SLF4JLocationAwareLog.debug shop.HttpAppender.append ch.qos.logback.classic.Logger.log

  - id: bridge-jboss-slf4j
    title: JBoss LogManager and SLF4J are bridged to each other
    cause: logging-reentry
    loop: slf4j.SLF4JBridgeHandler.*
    with:
      - slf4j.impl.Slf4jLogger.*
    summary: jul-to-slf4j feeds the server's SLF4J binding, which logs to java.util.logging again
    why: WildFly and Quarkus bind SLF4J to JBoss LogManager, which is a java.util.logging back end. SLF4JBridgeHandler sends its records back to SLF4J.
    fix: Exclude `jul-to-slf4j` from the deployment, and remove any call to `SLF4JBridgeHandler.install`.
    variants:
      - for: WildFly
        frames: jboss.as.*.* | wildfly.*.*
        fix: Exclude `jul-to-slf4j` from the deployment, or exclude the logging subsystem in `jboss-deployment-structure.xml` and bring your own back end.
    blameless: true
    confirm: The same archive runs outside the server.
    example: org.jboss.logmanager.Logger.logRaw org.slf4j.impl.Slf4jLogger.log org.slf4j.bridge.SLF4JBridgeHandler.publish org.jboss.logmanager.LoggerNode.publish
    near-miss: java.util.logging.Logger.log org.slf4j.impl.JDK14LoggerAdapter.log org.slf4j.bridge.SLF4JBridgeHandler.publish

  - id: console-redirected-to-logger
    title: System.out is redirected to a logger that writes to the console
    cause: logging-reentry
    loop: apache.log4j.WriterAppender.* | logback.{OutputStreamAppender,ConsoleTarget*}.* | log4j.{OutputStreamManager,AbstractOutputStreamAppender}.* | java.util.logging.{ConsoleHandler,StreamHandler}.* | slf4j.SimpleLogger.write
    with:
      - java.io.PrintStream.* | app:*{Stream,Writer}*.{write,flush,print*} | app:*.{print,println}
    without: app:*.{toString,format,doLayout,getMessage}
    summary: the console appender writes to System.out or System.err, which [[{class} sends|is sent]] back to the logger
    why: System.out or System.err was replaced with a stream that logs, and the console appender writes to that replacement instead of the real console.
    fix: Give the appender the real console, by creating it before `System.setOut` or `System.setErr` is called.[[ Or make {blame} write to the original stream when it is re-entered.]]
    variants:
      - for: slf4j-simple
        frames: slf4j.SimpleLogger.*
        fix: Run with `-Dorg.slf4j.simpleLogger.cacheOutputStream=true`, and get a logger before `System.setErr` is called. Otherwise the stream is looked up on each write.[[ Or make {blame} write to the original stream when it is re-entered.]]
      - for: Logback
        frames: logback.*.*
        fix: Logback looks up `System.out` on each write. Replace the `ConsoleAppender` with an `OutputStreamAppender` on the original stream, or with a file.[[ Or make {blame} write to the original stream when it is re-entered.]]
      - for: Log4j
        frames: log4j.*.*
        fix: Create the console appender before `System.setOut` or `System.setErr` is called, and leave `follow` off.[[ Or make {blame} write to the original stream when it is re-entered.]]
    blame: ["app:*.{write,flush,print*}"]
    blame-why: logs what the appender prints
    confirm: Remove the console appender. The overflow goes away.
    example: org.apache.log4j.WriterAppender.append org.apache.log4j.Category.callAppenders org.apache.log4j.Category.info shop.LoggingStream.write java.io.PrintStream.write
    near-miss: org.apache.log4j.WriterAppender.append org.apache.log4j.Category.info shop.Invoice.toString org.apache.log4j.PatternLayout.format

  - id: appender-logs
    title: An appender or handler logs
    cause: logging-reentry
    loop: apache.log4j.AppenderSkeleton.doAppend | logback.{AppenderBase,UnsynchronizedAppenderBase,AppenderAttachableImpl}.{doAppend,appendLoopOnAppenders} | log4j.AppenderControl.*callAppender* | java.util.logging.Logger.log | timber.log.Timber$Tree.prepareLog
    with:
      - app:*.{append,doAppend,publish,subAppend,emit} | app:*Tree*.log
    without: "*.loadClass | app:*.toString"
    summary: "{blame} runs code that logs, and so is called again"
    why: The appender, or a client that it uses to send the record, writes to a logger that leads to the same appender.
    fix: Keep what is logged below {blame} away from it, and drop records while a `ThreadLocal` flag says that it is running.
    variants:
      - for: Logback
        frames: logback.*.*
        fix: Keep the loggers used below {blame} away from it, with `additivity="false"`. Report its own failures through `addError`, and drop records while a `ThreadLocal` flag says that it is running.
      - for: Log4j
        frames: log4j.{AppenderSkeleton,AppenderControl}.*
        fix: Keep the loggers used below {blame} away from it, with additivity off. Report its own failures through its error handler, and drop records while a `ThreadLocal` flag says that it is running.
      - for: Timber
        frames: timber.log.*.*
        fix: Do not call Timber from {blame} or the code that it uses; write to `android.util.Log` there. Or drop records while a `ThreadLocal` flag says that it is running.
      - for: java.util.logging
        frames: java.util.logging.Logger.log
        fix: Keep the loggers used below {blame} away from it, with `setUseParentHandlers(false)`. Report its own failures through `reportError`, and drop records while a `ThreadLocal` flag says that it is running.
    blame: ["app:*.{append,doAppend,publish,subAppend,emit} | app:*Tree*.log"]
    blame-why: logs while it handles a record
    confirm: Turn the client's logger off. The overflow goes away.
    example: java.util.logging.Logger.log java.util.logging.Logger.info shop.Client.send shop.HttpHandler.publish
    near-miss: shop.Bus.publish shop.Relay.onMessage

  - id: log4j-lookup-recursion
    title: A Log4j 2 lookup expands to itself
    cause: dependency-cycle
    loop: log4j.StrSubstitutor.{substitute,replace}
    without: app
    summary: Log4j 2 expands a `${...}` lookup whose value contains that lookup
    why: Before 2.17.0 Log4j expands lookups inside the values of other lookups without a limit. Text from a request that reaches the thread context can do this on purpose, which is CVE-2021-45105.
    fix: Upgrade Log4j to 2.17.1 or later. In patterns, write `%X{userId}` instead of `${ctx:userId}`.
    blameless: true
    confirm: Look for `${` in the values put into the thread context, and in the properties of the configuration.
    example: org.apache.logging.log4j.core.lookup.StrSubstitutor.substitute
    near-miss: org.apache.commons.text.StringSubstitutor.substitute

  - id: logger-cause-cycle
    title: A logger walks exceptions that cause each other
    cause: exception-cycle
    loop: logback.{ThrowableProxy,ThrowableProxyConverter,ThrowableProxyUtil,ThrowableProxyVO}.* | log4j.{ThrowableProxy,ThrowableProxyHelper,ThrowableProxyRenderer}.*
    only: logback.*.* | log4j.*.* | platform
    summary: "{library} walks an exception whose causes or suppressed exceptions lead back to it"
    why: The logger copies each cause and each suppressed exception. Older versions do not remember which they have seen, so two exceptions that hold each other never end. The exception being logged is lost.
    fix: Upgrade {library|the logger}, whose current versions mark circular references. Then fix the code that calls `addSuppressed` or `initCause` with an exception that already wraps the first.
    blame: [caller of *.*]
    blame-why: logs the cyclic exception
    confirm: Call printStackTrace on the exception. It prints CIRCULAR REFERENCE at the link that closes the cycle.
    example: ch.qos.logback.classic.spi.ThrowableProxy.<init>
    near-miss: ch.qos.logback.classic.spi.ThrowableProxy.<init> ch.qos.logback.classic.Logger.error shop.ShopException.getMessage
