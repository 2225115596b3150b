package dev.forewarn.standalone.cli;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.util.List;

/** A published contract in a folder, its owner, and a team whose consumer {@code invoices} uses {@code customer_id}. */
record Scene(Terminal owner, Terminal billing, Doc doc, Path contracts) {

    static Scene in(Path folder) {
        Terminal owner = Terminal.of("checkout", folder);
        Scene scene = new Scene(
                owner,
                Terminal.of("billing", folder),
                Doc.of(TestSite.unique("orders"), owner.team()),
                folder.resolve("contracts"));
        owner.ok("publish %", scene.save(scene.doc));
        scene.billing.ok("subscribe % --consumer invoices --fields order_id,customer_id", scene.id());
        return scene;
    }

    String id() {
        return doc.id();
    }

    Doc renamed() {
        return doc.renamed();
    }

    Path save(Doc version) {
        return owner.write("contracts/orders.yaml", version);
    }

    String propose(Doc version) {
        return owner.json("propose %", save(version)).exits(0).at("/results/0/proposal");
    }

    String notice() {
        return billing.run("inbox").exits(0).find("(?<=forewarn ack )n-\\w+");
    }

    List<String> versions() {
        return owner.json("status %", id()).json().at("/contract/majors").findValuesAsString("latest");
    }
}
