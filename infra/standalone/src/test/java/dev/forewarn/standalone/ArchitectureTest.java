package dev.forewarn.standalone;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Objects.requireNonNullElse;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.forewarn.lifecycle.EventSourced;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The boundaries of docs/architecture.md. A rule that matches no class fails. */
class ArchitectureTest {
    private static final JavaClasses OURS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.forewarn");
    private static final String[] SERVICES = {
        "dev.forewarn.registry..", "dev.forewarn.notification..", "dev.forewarn.migration.."
    };

    @ParameterizedTest
    @CsvSource({
        "model,",
        "engine, model",
        "events,",
        "embedded,",
        "client,",
        "lifecycle, model events",
        "platform, model events lifecycle",
        "registry, model engine events lifecycle platform",
        "notification, model events lifecycle platform",
        "migration, model events lifecycle platform"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String below) {
        String[] allowed = (module + " " + requireNonNullElse(below, ""))
                .strip()
                .replaceAll("\\w+", "dev.forewarn.$0..")
                .split(" ");
        classes()
                .that()
                .resideInAPackage("dev.forewarn." + module + "..")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(allowed)
                        .or(resideInAnyPackage("dev.forewarn..").negate()))
                .check(OURS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"registry", "notification", "migration", "platform"})
    void thePackagesOfAModuleHaveNoCycle(String module) {
        slices().matching("dev.forewarn." + module + ".(*)..")
                .should()
                .beFreeOfCycles()
                .check(OURS);
    }

    @Test
    void theEngineHasNoSpringNoFilesNoNetworkAndNoClock() {
        noClasses()
                .that()
                .resideInAPackage("dev.forewarn.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "java.nio.file..", "java.net.http..")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .check(OURS);
    }

    @Test
    void servicesTakeTheTimeFromTheInjectedClock() {
        noClasses()
                .that()
                .resideInAnyPackage(SERVICES)
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(LocalDate.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(OURS);
    }

    @Test
    void noAggregateOrGateDecidesFromAView() {
        noClasses()
                .that()
                .areAssignableTo(EventSourced.class)
                .or()
                .haveSimpleNameEndingWith("Gate")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.forewarn.platform.view..", "com.mongodb..", "org.springframework..")
                .check(OURS);
    }
}
