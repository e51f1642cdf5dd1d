"""What every stage passes around: tokens, blocks of documents, mentions of terms, language packs."""
