package dev.forewarn.registry.oidc;

import java.util.List;

/** Someone whom the identity provider vouched for, with the groups that it named. */
public record SignedInUser(String name, List<String> groups) {}
