package dev.caucus;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;

/** The boundaries that let one algorithm run unchanged under three hosts. */
class ArchitectureTest {
  private static final String[] PURE = {
    "dev.caucus.machine..", "dev.caucus.algorithms..", "dev.caucus.quorum..", "dev.caucus.permits.."
  };
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/dev/caucus/v1/"))
          .importPackages("dev.caucus");

  @Test
  void algorithmsKnowNoHostAndNoLibrary() {
    classes()
        .that()
        .resideInAnyPackage(PURE)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            PURE[0],
            PURE[1],
            PURE[2],
            PURE[3],
            "dev.caucus.trace..",
            "dev.caucus.topology..",
            "java.text..",
            "java.lang..",
            "java.math..",
            "java.time..",
            "java.util..",
            "java.nio.charset..",
            "java.io",
            "org.jspecify..",
            "com.google.errorprone.annotations..",
            "")
        .check(PRODUCT);
  }

  @Test
  void algorithmsHaveNoThreadClockOrRandomSourceOfTheirOwn() {
    deterministic(PURE).check(PRODUCT);
  }

  @Test
  void theRuleOnClocksCanFail() {
    assertThat(deterministic("dev.caucus.daemon..").evaluate(PRODUCT).hasViolation()).isTrue();
  }

  /** So a step of the date moves no lease, deadline or timeout. */
  @Test
  void theDateOnlyStampsCertificatesRunsAndWhatPeopleRead() {
    assertThat(
            PRODUCT.stream()
                .filter(
                    type ->
                        type.getAccessesFromSelf().stream()
                            .anyMatch(ArchitectureTest::readsTheDate))
                .map(JavaClass::getName))
        .containsExactlyInAnyOrder(
            "dev.caucus.credentials.Authority",
            "dev.caucus.credentials.Credentials",
            "dev.caucus.live.Lineup",
            "dev.caucus.live.Roll",
            "dev.caucus.daemon.Recording",
            "dev.caucus.daemon.EventLog",
            "dev.caucus.cli.DashboardFeed",
            "dev.caucus.cli.DemoCommand",
            "dev.caucus.cli.LeaderCommand");
  }

  @Test
  void onlyTheCatalogKnowsTheTextbookAlgorithms() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.caucus.algorithms..", "dev.caucus.catalog")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.caucus.algorithms..")
        .check(PRODUCT);
  }

  @Test
  void packagesDependOnEachOtherOneWay() {
    slices().matching("dev.caucus.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  private static boolean readsTheDate(JavaAccess<?> access) {
    return access
        .getTarget()
        .getFullName()
        .matches(
            "java\\.(lang\\.System\\.currentTimeMillis|time\\.(\\w+\\.now|Clock|InstantSource)|util\\.Date\\.<init>).*");
  }

  private static ArchRule deterministic(String... packages) {
    return noClasses()
        .that()
        .resideInAnyPackage(packages)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Thread.class,
            Clock.class,
            Instant.class,
            Random.class,
            ThreadLocalRandom.class,
            UUID.class)
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Math.class, "random");
  }
}
