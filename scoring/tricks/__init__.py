"""What the games of tricks with a trump share: Brisca, Tute and Guiñote."""
