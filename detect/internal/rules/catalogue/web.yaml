version: 1
rules:
  - id: servlet-forward
    title: A servlet forwards a request back to itself
    cause: dispatch-loop
    loop: catalina.ApplicationDispatcher.{forward,include} | jetty.Dispatcher.{forward,include} | undertow.RequestDispatcherImpl.{forward,include} | weblogic.RequestDispatcherImpl.{forward,include} | ibm.ws.WebAppRequestDispatcher.{forward,include} | sling.SlingRequestDispatcher.{forward,include}
    summary: "[[{blame} forwards|A forward sends]] the request to a path that leads back to it"
    why: A forward or include is a nested call, and the container maps its path afresh. A servlet or filter mapped to `/*` or `/` also receives the path that it forwards to.
    fix: Map {class|the servlet} so that it does not match the path that it forwards to, for example to `/app/*` instead of `/*`. Or pass the request on untouched when `getDispatcherType()` is not `REQUEST`.
    blame: ["caller of *Dispatcher*.{forward,include}"]
    blame-why: forwards the request
    confirm: Log `getRequestURI()` and `getDispatcherType()` before the forward. The same path comes back as FORWARD.
    example: org.apache.catalina.core.ApplicationDispatcher.forward shop.Front.doGet jakarta.servlet.http.HttpServlet.service shop.Audit.doFilter org.apache.catalina.core.ApplicationFilterChain.doFilter org.apache.catalina.core.ApplicationDispatcher.invoke
    near-miss: shop.Front.doGet shop.Front.doPost

  - id: spring-view-forward
    title: A Spring MVC view name leads back to a controller
    cause: dispatch-loop
    loop: springframework.InternalResourceView.renderMergedOutputModel
    with:
      - springframework.DispatcherServlet.*
    without: app:*_jsp.*
    summary: Spring MVC forwards to a view whose path it handles itself
    why: "With no template for a view name, Spring forwards to it as a path. If DispatcherServlet is mapped to `/*`, or a catch-all mapping matches that path, the same controller runs again."
    fix: Map `DispatcherServlet` to `/` instead of `/*`, and make catch-all mappings leave out the forward's target, such as `index.html`. Check that the view exists; for JSON, use `@RestController` or `@ResponseBody`.
    blameless: true
    confirm: Log org.springframework.web at DEBUG. The same forward repeats.
    example: org.apache.catalina.core.ApplicationDispatcher.forward org.springframework.web.servlet.view.InternalResourceView.renderMergedOutputModel org.springframework.web.servlet.DispatcherServlet.doDispatch jakarta.servlet.http.HttpServlet.service
    near-miss: org.apache.catalina.core.ApplicationDispatcher.forward shop.Front.doGet jakarta.servlet.http.HttpServlet.service

  - id: jsp-includes-itself
    title: A JSP includes or forwards to itself
    cause: dispatch-loop
    loop: jasper.{JspRuntimeLibrary,PageContextImpl}.{include,forward,doInclude,doForward}
    with:
      - "*._jspService"
    without: jasper.PageContextImpl.*andlePageException
    summary: "[[The page {suspects}|A JSP]] includes or forwards to a page that leads back to it"
    why: Each jsp:include or jsp:forward runs the other page inside this one. A layout that includes the page which includes the layout never ends.
    fix: Remove the include or forward that points back[[ in {suspects}]], or put it behind a condition that the inner request does not meet.
    blame: ["*._jspService"]
    blame-why: includes the next page
    suspects: {frames: '(\w+_jsp)\._jspService'}
    confirm: The _jsp classes in the loop are the pages; header_jsp is header.jsp.
    example: org.apache.catalina.core.ApplicationDispatcher.include org.apache.jasper.runtime.JspRuntimeLibrary.include org.apache.jsp.header_jsp._jspService org.apache.jasper.servlet.JspServlet.service
    near-miss: org.apache.catalina.core.ApplicationDispatcher.forward shop.Front.doGet

  - id: error-page-fails
    title: The error page fails, and is shown for its own failure
    cause: exception-cycle
    loop: jasper.PageContextImpl.{handlePageException,doHandlePageException} | jetty.Dispatcher.error | undertow.RequestDispatcherImpl.error | springframework.ErrorPageFilter.forwardToErrorPage
    with:
      - "*Dispatcher*.{forward,include,error}"
    summary: the error page fails, and is dispatched again for its own failure
    why: The error page throws or calls sendError, and the same error mapping applies to it.
    fix: Make the error page independent of what failed, and give it no error page of its own. Keep authentication and other filters off the ERROR dispatch.
    alternative: {cause: dispatch-loop, check: "Request the error page directly: if it renders, it is the routing to it that loops."}
    confirm: The first exception in the log, before the overflow, is the real failure.
    example: org.apache.catalina.core.ApplicationDispatcher.forward org.apache.jasper.runtime.PageContextImpl.handlePageException org.apache.jsp.error_jsp._jspService
    near-miss: org.apache.catalina.core.ApplicationDispatcher.forward shop.Front.doGet

  - id: vertx-reroute
    title: A Vert.x handler reroutes to itself
    cause: dispatch-loop
    loop: vertx.RoutingContext*.reroute
    summary: "{blame|A handler} reroutes the request to a path that ends up there again"
    why: reroute starts the router again on the same stack. A fallback handler that reroutes to a path which nothing else serves receives that too.
    fix: In {blame|the handler}, end the response with 404 when the request already has the target path, and check that a route or file serves that path.
    blame: [caller of vertx.RoutingContext*.reroute]
    blame-why: reroutes the request
    confirm: Request the target path directly. It overflows too.
    example: io.vertx.ext.web.impl.RoutingContextImpl.next io.vertx.ext.web.impl.RoutingContextImpl.reroute shop.Server.lambda$start$0 io.vertx.ext.web.impl.RouteState.handleContext
    near-miss: io.vertx.ext.web.impl.RoutingContextImpl.next shop.Server.lambda$start$0 io.vertx.ext.web.impl.RouteState.handleContext

  - id: action-chain
    title: A route, channel or action leads back to itself
    cause: dispatch-loop
    loop: struts.RequestProcessor.{doForward,processForwardConfig} | camel.DirectProducer.process | springframework.integration.UnicastingDispatcher.doDispatch
    turns: regular
    summary: "{library} routes the request or message back to where it came from"
    why: Each step calls the next on the same stack, so a route that leads back to its start is recursion.
    fix: Point the step that leads back at a final one. For a deliberate repeat, use a queue, with a limit.
    variants:
      - for: Camel
        frames: camel.*.*
        fix: Point the `direct` endpoint that leads back at a final step. For a deliberate repeat, use `loop` or a `seda` queue, with a limit.
      - for: Spring Integration
        frames: springframework.integration.*.*
        fix: Send the message to a channel that does not lead back. For a deliberate repeat, use a `QueueChannel`, with a limit.
      - for: Struts
        frames: struts.*.*
        fix: Point the forward that leads back at a view, or make it a redirect.
    confirm: Turn on the framework's tracing. The same steps repeat for one message.
    example: org.apache.camel.component.direct.DirectProducer.process org.apache.camel.processor.SendProcessor.process org.apache.camel.processor.Pipeline.process
    near-miss: shop.Pipeline.process shop.Step.process

  - id: template-includes-itself
    title: A template includes itself
    cause: dispatch-loop
    loop: freemarker.{Environment,Include,UnifiedCall}.{include,invoke*,accept} | thymeleaf.{AbstractStandardFragmentInsertionTagProcessor,ProcessorTemplateHandler}.{doProcess,handleOpenElement,handleStandaloneElement} | velocity.{Parse,VelocimacroProxy}.render | handlebars.Partial.merge | mustachejava.PartialCode.* | samskivert.Mustache$IncludedTemplateSegment.execute | pebble.PebbleTemplateImpl.includeTemplate | tiles.BasicTilesContainer.render
    without: app:*.{toString,hashCode}
    summary: a {library} template includes itself, directly or through another
    why: An include, fragment or macro is rendered inside its caller. One that reaches itself needs a condition that ends it.
    fix: Remove the include that points back, or guard it with a test on the current item's own children.
    variants:
      - for: Mustache or Handlebars
        frames: mustachejava.*.* | samskivert.*.* | handlebars.*.*
        why: A name that an item lacks is looked up in its parent, so a leaf without children renders those of its parent again.
        fix: Give every item its own list of children, an empty one for a leaf, or remove the partial that points back.
      - for: Thymeleaf
        frames: thymeleaf.*.*
        fix: Remove the fragment that points back, and give a fragment a name that differs from the element that inserts it.
    alternative: {cause: deep-input, check: "If the template recurses on purpose, render it with a tree of two levels: only deep or cyclic data then passes."}
    confirm: The half-written output repeats the text of the templates in the cycle.
    example: freemarker.core.Environment.visit freemarker.core.Environment.include freemarker.core.Include.accept
    near-miss: shop.Page.include shop.Page.render

  - id: okhttp-interceptor-calls-client
    title: An OkHttp interceptor makes a call through its own client
    cause: retry-recursion
    loop: okhttp3.RealCall.execute
    with:
      - app:*.{intercept,authenticate,lambda$*}
    summary: "{blame} sends a request through the client that it intercepts"
    why: Every call of a client passes through its interceptors and its authenticator. A token refresh or retry made from there is intercepted too, and fails in the same way.
    fix: In {blame}, retry with `chain.proceed` a limited number of times, and refresh tokens with a second client that lacks this interceptor.
    alternative: {cause: proxy-reentry, check: "If it overflows when the server accepts every request, the inner call is unconditional, not a retry."}
    blame: ["app:*.{intercept,authenticate}"]
    blame-why: starts another call
    confirm: The server's log shows a burst of the same request.
    example: okhttp3.internal.connection.RealCall.execute shop.Tokens.refresh shop.Auth.intercept okhttp3.internal.http.RealInterceptorChain.proceed
    near-miss: shop.Auth.intercept okhttp3.internal.http.RealInterceptorChain.proceed

  - id: interceptors-pile-up
    title: An interceptor is added for every request
    cause: wrapper-chain
    loop: okhttp3.RealInterceptorChain.proceed | springframework.InterceptingClientHttpRequest$*.execute | springframework.ClientHttpRequestInterceptor.lambda$andThen$*
    without: okhttp3.RealCall.* | springframework.RestTemplate.* | springframework.AbstractClientHttpRequest.execute
    summary: one request passes through thousands of interceptors[[ such as {classes}]]
    why: Each interceptor calls the next on the same stack. Adding one to a shared client or builder on every request makes the chain grow until it no longer fits.
    fix: Add {classes|the interceptor} once, where the client is built. Pass what differs between requests in the request itself.
    confirm: The client's list of interceptors grows with each request.
    example: shop.Auth.intercept okhttp3.internal.http.RealInterceptorChain.proceed
    near-miss: okhttp3.internal.connection.RealCall.execute shop.Auth.intercept okhttp3.internal.http.RealInterceptorChain.proceed
