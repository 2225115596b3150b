package dev.forewarn.embedded;

import java.nio.file.Path;

/** Another Forewarn is running on the data folder. */
public final class DataFolderInUseException extends DataFolderException {

    DataFolderInUseException(Path folder) {
        super("The data folder " + folder + " is in use by another Forewarn."
                + " Stop that one, or choose another folder with --data.");
    }
}
