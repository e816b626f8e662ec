<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.shop</groupId>
    <artifactId>shop</artifactId>
    <version>1</version>
  </parent>
  <artifactId>stock</artifactId>
  <properties>
    <!-- A release that trims traces unless told otherwise. -->
    <maven-surefire-plugin.version>2.22.2</maven-surefire-plugin.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
