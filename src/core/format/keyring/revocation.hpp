// A key's own word that it must never be trusted again.
#pragma once

#include "core/format/document/document.hpp"
#include "core/format/statement/block.hpp"

namespace spxsign {

class Signer;

inline constexpr Format revocation_format{"spxsign-revocation", "a revocation",
                                          "Algorithm Key Label Rehearsal Public-Key Signature"};

/// It carries its key, so it needs no trust to be checked, and every value of this type has been.
class Revocation {
public:
  static Revocation make(const Signer& signer, Time created, const Engine& engine);
  /// The fields after the first line. Throws Reason::invalid unless the key itself signed them.
  static Revocation read(FieldReader& fields);

  [[nodiscard]] const PublicKey& key() const { return key_; }
  [[nodiscard]] const Block& signature() const { return signature_; }
  [[nodiscard]] Time created() const { return signature_.statement.created; }
  [[nodiscard]] Revocation without_evidence() const { return {key_, signature_.without_evidence()}; }
  /// The whole file.
  [[nodiscard]] std::string text() const;

private:
  Revocation(PublicKey key, Block signature) : key_(std::move(key)), signature_(std::move(signature)) {}
  /// What the key signs.
  static FieldWriter fields_of(const PublicKey& key);

  PublicKey key_;
  Block signature_;
};

} // namespace spxsign
