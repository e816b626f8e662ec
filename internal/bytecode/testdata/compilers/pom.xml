<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- The compilers for ../build.sh: mvn dependency:copy-dependencies -DoutputDirectory=DIR -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId>
  <artifactId>compilers</artifactId>
  <version>1.0</version>
  <dependencies>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-compiler-embeddable</artifactId>
      <version>2.1.21</version>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-compiler</artifactId>
      <version>2.13.16</version>
    </dependency>
    <dependency>
      <!-- Old enough to have subroutines. -->
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>3.8.1</version>
    </dependency>
  </dependencies>
</project>
